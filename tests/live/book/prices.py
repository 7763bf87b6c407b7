def read():
    with open("prices.txt") as lines:
        return [int(line) for line in lines]
