"""What the commands do, joined from the stages below."""
