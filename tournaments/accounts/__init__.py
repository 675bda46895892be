"""Who is asking: organisers with a password or a token, referees with a link."""
