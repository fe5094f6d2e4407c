"""What a problem's author needs: the scaffold, building its data, and verification."""
