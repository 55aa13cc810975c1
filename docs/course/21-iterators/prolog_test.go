package search_test

import _ "embed"

//go:embed search.pl
var program string
