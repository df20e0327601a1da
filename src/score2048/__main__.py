"""`python -m score2048` is the `score2048` command."""

from score2048._cli import main

if __name__ == "__main__":
    main()
