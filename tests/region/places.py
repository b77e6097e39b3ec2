"""Script settings for tables around the world."""

GERMANY = "set money.currency EUR; set money.locale de_DE"
FRANCE = "set money.currency EUR; set money.locale fr_FR"
VIETNAM = "set money.currency VND; set money.locale vi_VN"
SAIGON = "set time.zone Asia/Ho_Chi_Minh; set time.gaming_day_starts 16"  # the clock starts there at 15:00
HIGH_LIMITS = "set limits.main.max 1000000000000; set limits.side.max 1000000000000"
