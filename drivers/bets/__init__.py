"""Bet sensors: presence on expanders and shift registers, and value by RFID."""
