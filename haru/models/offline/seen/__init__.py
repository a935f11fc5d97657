"""What the model is sent, and so all that it knows: the text of messages, and the tools bound to it."""
