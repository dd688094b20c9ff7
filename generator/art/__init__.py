"""Text art: shapes, pages and found poems."""
