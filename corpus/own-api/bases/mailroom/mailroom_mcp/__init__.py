"""Read and send mail over IMAP and SMTP."""
