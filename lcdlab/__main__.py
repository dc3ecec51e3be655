from lcdlab.cli import main

raise SystemExit(main())
