"""What leaves Tallyhill: tables as CSV, and scripts that reproduce a regression."""
