"""The browser extension, as the web app offers it: the download, and pairing."""
