from eleval.cli import main

main()
