"""Slurs and the like, which old books and dictionaries hold. No procedure is to pick one by chance."""

from verseloom.corpora.words import word_list

ABUSE = word_list(
    "bitch coon coons darkie darkies darky faggot nigger niggers rape shit slut squaw squaws whore"
)
