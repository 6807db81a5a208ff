"""What the gateway and the services share as HTTP servers."""
