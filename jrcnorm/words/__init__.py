"""Every word's lemma and part of speech. Nothing here is loaded until lemmas are asked for."""
