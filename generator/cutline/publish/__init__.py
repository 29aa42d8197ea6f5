"""Sites, handouts and embeds from rendered notes and compiled figures."""
