"""What runs inside a Redis member. It uses the standard library only, and needs nothing of Moorage to be up."""
