"""Function views. Each begins by opening a link, then reads, or calls one of the writes."""
