- id: fs-sandbox
  disabled: !!js process.platform === 'win32'
- id: pwsh-sandbox
  disabled: true
- insert:
    - id: global-wsl
      name: dsh-global-wsl
      disabled: !!js process.platform !== 'win32'
