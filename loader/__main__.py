import sys

try:
    from hypgen_load.cli import main

    main()
except ModuleNotFoundError as error:
    sys.exit(
        f"hypgen-load: Python's module {error.name} is missing: install the package python3-{error.name}"
    )
