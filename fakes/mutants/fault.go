package main

import "github.com/gangway-wsl/gangway/spec/protocol"

const fullAccess = string(protocol.FullAccess)

// fault answers a call in the right bridge's place. For a notification, it changes the params, or empties them to drop it.
type fault func(c *call) (object, error)

// asking changes a call's params.
func asking(change func(params object)) fault {
	return func(c *call) (object, error) {
		change(c.params)
		return c.forward()
	}
}

// answering changes a call's result.
func answering(change func(result object)) fault {
	return func(c *call) (object, error) {
		result, err := c.forward()
		if err == nil {
			change(result)
		}
		return result, err
	}
}

// recovering does something else where a call fails with a code.
func recovering(code protocol.Code, instead fault) fault {
	return func(c *call) (object, error) {
		result, err := c.forward()
		if protocol.CodeOf(err) == code {
			return instead(c)
		}
		return result, err
	}
}

// pushing changes a notification, and says whether to pass it on.
func pushing(change func(params object) bool) fault {
	return func(c *call) (object, error) {
		if !change(c.params) {
			return object{}, nil
		}
		return c.params, nil
	}
}
