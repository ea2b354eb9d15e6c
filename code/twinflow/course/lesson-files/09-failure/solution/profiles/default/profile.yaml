keep-going: true
