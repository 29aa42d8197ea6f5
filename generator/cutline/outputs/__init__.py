"""What is made from the content: the site, handouts and embeds."""
