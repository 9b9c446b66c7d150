"""Shkunkov and Dmitriev's ending classifier on a pretrained encoder. Needs the `bert` extra."""
