"""The models that can play the agents: Gemini, an OpenAI-compatible server, or the offline model.

Start at `choice.choose_model`. A provider's client is imported only when its model is built.
"""
