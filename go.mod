module github.com/gangway-wsl/gangway

go 1.26.0

tool github.com/golang/mock/mockgen

require (
	github.com/golang/mock v1.6.0 // indirect
	golang.org/x/mod v0.4.2 // indirect
	golang.org/x/sys v0.0.0-20210510120138-977fb7262007 // indirect
	golang.org/x/tools v0.1.1 // indirect
	golang.org/x/xerrors v0.0.0-20200804184101-5ec99f83aff1 // indirect
)
