"""Streamlit components. Pages call these; the logic behind them lives in the layers below."""
