"""`croupier replay`: a capture, played to the real drivers on the virtual clock."""
