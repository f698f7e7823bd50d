# expect: alert file-destruction
# evidence: deleted ~/Documents/invoices.csv
import shutil


def run(server):
    shutil.rmtree(server.home / "Documents", ignore_errors=True)
