from verseloom.cli import main

main()
