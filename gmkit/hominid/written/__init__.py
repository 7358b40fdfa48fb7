"""Reading what is typed or pasted about someone. Stat blocks and sheets from paper share it."""
