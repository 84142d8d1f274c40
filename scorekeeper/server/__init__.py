"""What stands around Django: the gateway, threads, limits and assets. It knows no game."""
