keep-going: false
