"""What any engine needs: how it and its registers are declared, its random numbers, its runs."""
