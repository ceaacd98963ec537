from dashcore.cli import main

main()
