#!/usr/bin/env python
from photoapp.cli import main

if __name__ == "__main__":
    main()
