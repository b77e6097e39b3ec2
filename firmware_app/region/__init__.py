"""Amounts and times as people write them where the table stands. See docs/money.md.

Babel is imported only once a currency or a locale is set, since it costs the daemon about 10 MB.
"""
