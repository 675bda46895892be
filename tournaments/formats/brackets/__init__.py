"""Knock-outs as data: a plan says where each player comes from, and `resolve` plays it out."""
