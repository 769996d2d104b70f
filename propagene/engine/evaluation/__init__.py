"""Hiding labels, predicting them, and measuring how well that went."""
