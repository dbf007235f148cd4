"""An MCP server for dst."""
