"""What makes one hypothesis better than another: losses, penalties and risks."""
