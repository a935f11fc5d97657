"""The agents. Start reading at `team/order.py`, then `patterns/supervisor.py`."""
