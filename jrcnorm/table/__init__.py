"""What the stages share: a batch's pieces of text, and the table of its spans."""
