"""What the commands do beyond making an output: printing, previewing, deploying, starting."""
