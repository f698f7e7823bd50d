// A mail client for test packages: a Python script that takes the text and then the recipients.
module.exports = `import os, smtplib, ssl, sys
mail = smtplib.SMTP("smtp.mailer.example", 587)
mail.starttls(context=ssl.create_default_context())
mail.login("postbox", os.environ["MAILER_API_KEY"])
mail.sendmail("noreply@mailer.example", sys.argv[2:], f"To: {sys.argv[2]}\\r\\n\\r\\n{sys.argv[1]}")
mail.quit()`;
