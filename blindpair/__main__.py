from blindpair.cli import main

main()
