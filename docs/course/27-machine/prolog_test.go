package machine_test

import _ "embed"

//go:embed lists.pl
var program string
