"""The sound of English: pronunciation, meter, rhyme and scansion."""
