"""What people do with a campaign, whichever API they come through."""
