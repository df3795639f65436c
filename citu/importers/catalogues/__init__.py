"""Read the exports of CNKI, Wanfang and reference managers."""
