from tallyhill.cli import main

main()
