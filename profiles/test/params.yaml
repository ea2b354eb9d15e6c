examples: small
