"""What scoring does on request: other measures, curves, all protocols, evidence for comparing.

Each module takes a part from each batch of cases, and makes a result of all the parts.
"""
