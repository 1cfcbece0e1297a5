"""A whole battle, one ✅ a round."""
