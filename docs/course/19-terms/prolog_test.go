package terms_test

import _ "embed"

//go:embed board.pl
var program string
