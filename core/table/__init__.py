"""The casino table: bets, house rules, settlement and exact edges."""
