package protocol

// WebOpen is the method of the web and viewer profiles.
var WebOpen = method[struct{}, WebResult]("web.open")

// Forbidden is the failure of a request that a route does not let in.
const Forbidden Code = "FORBIDDEN"

// WebResult says where the pages and routes are.
type WebResult struct {
	URL string `json:"url" jsonschema:"on loopback; it ends in a secret path segment and a slash"`
}
